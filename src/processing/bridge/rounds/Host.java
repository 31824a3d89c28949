package bridge.rounds;

import bridge.channel.Channel;
import bridge.channel.Reply;
import bridge.channel.Request;
import bridge.channel.Topic;
import java.io.DataInputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs the processors, one round for each message from clinit. */
public final class Host implements Runnable {
    private final Channel channel;
    private final Environment environment;
    private final ProcessorLoader loader;
    private final Dispatcher dispatcher;

    public Host(DataInputStream in, OutputStream out) {
        channel = new Channel(in, out);
        Settings settings = Settings.read(channel.receive());
        loader = new ProcessorLoader(settings);
        environment = new Environment(channel, settings);
        dispatcher = new Dispatcher(environment, loader);
    }

    @Override
    public void run() {
        try {
            dispatcher.prepare();
            runRounds();
        } catch (Throwable thrown) {
            fail(thrown);
        }
        // A thread of a processor must not keep the JVM.
        System.exit(0);
    }

    private void runRounds() throws ReflectiveOperationException {
        Reply reply = channel.receive();
        environment.begin(reply.optionalText());
        Round round;
        int number = 0;
        do {
            round = new Round(environment.model(), channel.receive());
            environment.getFiler().beginRound(round.processingOver());
            dispatcher.run(round, ++number);
            if (round.processingOver()) {
                environment.getFiler().warnOfUnclosedFiles();
                dispatcher.warnOfUnknownOptions();
            }
            channel.tell(environment.getFiler().endRound());
        } while (!round.processingOver());
    }

    private void fail(Throwable thrown) {
        if (loader.showsNeedOfJavac(thrown)) {
            environment.stopForLackOfJavac();
            return;
        }
        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        channel.tell(new Request(Topic.THREW).text(trace.toString()));
    }
}
