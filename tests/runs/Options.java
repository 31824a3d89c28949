import picocli.CommandLine;

@CommandLine.Command(name = "options", mixinStandardHelpOptions = true)
public class Options implements Runnable {
    @CommandLine.Option(names = "--count")
    int count;

    @Override
    public void run() {
        System.out.println(count + new CommandLine(this).getUsageMessage());
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Options()).execute("--count", "3") + 7);
    }
}
