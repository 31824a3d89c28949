package bridge.rounds;

import bridge.channel.Reply;
import java.util.List;

/**
 * What the command line says. A folder or a name that is not given is null.
 *
 * @param processors those named by {@code -processor}; none if they are to be discovered
 * @param options those of {@code -A}, as {@code key} or {@code key=value}
 */
public record Settings(List<String> processors, List<String> processorPath, List<String> processorModulePath,
        List<String> classPath, List<String> sourcePath, List<String> options, String classOutput, String sourceOutput,
        String headerOutput, String encoding, int release, boolean printsRounds, boolean printsProcessorInfo) {
    static Settings read(Reply reply) {
        return new Settings(reply.texts(), reply.texts(), reply.texts(), reply.texts(), reply.texts(), reply.texts(),
                reply.optionalText(), reply.optionalText(), reply.optionalText(), reply.optionalText(), reply.number(),
                reply.flag(), reply.flag());
    }
}
