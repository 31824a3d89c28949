import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.*;

/**
 * Tries to show findings of `clinit check` on a JVM, with the classes unchanged. A debugger watches
 * the field, or holds one thread until the other has entered the cycle.
 *
 * <p>Arguments: a class path, how many findings to draw, a seed, and reports in JSON. It prints a
 * line for each finding.
 */
public class ShowFindings {
    private static final long PATIENCE_MILLIS = 10_000;
    private static final long STILL_MILLIS = 700;

    /** Runs in the watched JVM. Each line of its input names classes for a new thread to use. */
    private static final String DRIVER = """
        public class Driver {
            public static void main(String[] args) throws Exception {
                var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
                for (String line; (line = in.readLine()) != null; ) {
                    String[] names = line.split(" ");
                    new Thread("user") {
                        public void run() {
                            try {
                                for (String name : names) Class.forName(name);
                            } catch (Throwable failure) {
                                // The debugger has seen what led to it.
                            }
                        }
                    }.start();
                }
            }
        }""";

    public static void main(String[] args) throws Exception {
        Path driver = Files.createTempDirectory(Path.of(""), "driver").resolve("Driver.java");
        Files.writeString(driver, DRIVER);
        javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, driver.toString());
        String classPath = args[0] + java.io.File.pathSeparator + driver.getParent();
        List<Json> findings = new ArrayList<>();
        for (String report : Arrays.asList(args).subList(3, args.length)) {
            findings.addAll(Json.parse(Files.readString(Path.of(report))).list("findings"));
        }
        Collections.shuffle(findings, new Random(Long.parseLong(args[2])));
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            for (Json finding : findings.stream().limit(Long.parseLong(args[1])).toList()) {
                pool.submit(() -> {
                    String verdict = isShown(classPath, finding) ? "shown: " : "not shown: ";
                    System.out.println(verdict + finding.text("message"));
                    return null;
                });
            }
        }
    }

    static boolean isShown(String classPath, Json finding) throws Exception {
        List<Json> threads = finding.list("threads");
        for (int held = 0; held < threads.size(); held++) {
            try (Watched jvm = new Watched(classPath)) {
                if (finding.text("field") != null) return jvm.misuses(finding);
                if (finding.list("classes").size() == 1) return jvm.hangsAlone(threads.get(0));
                if (jvm.hangs(threads.get(held), threads.get(1 - held))) return true;
            }
        }
        return false;
    }

    static final class Watched implements AutoCloseable {
        final VirtualMachine vm;
        final EventRequestManager requests;
        final List<ThreadReference> users = new ArrayList<>();

        Watched(String classPath) throws Exception {
            LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
            Map<String, Connector.Argument> arguments = launcher.defaultArguments();
            arguments.get("main").setValue("Driver");
            arguments.get("options").setValue("-XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=4"
                    + " -XX:+UseSerialGC -cp \"" + classPath + "\"");
            vm = launcher.launch(arguments);
            requests = vm.eventRequestManager();
            requests.createThreadStartRequest().enable();
            requests.createThreadDeathRequest().enable();
        }

        interface Handler { boolean isLast(Event event) throws Exception; }

        /** True if the handler saw what it waited for, which leaves that event's thread held. */
        boolean run(long millis, Handler handler) throws Exception {
            for (EventSet set; (set = vm.eventQueue().remove(millis)) != null; set.resume()) {
                for (Event event : set) {
                    if (event instanceof ThreadStartEvent start && isUser(start.thread())) {
                        users.add(start.thread());
                    }
                    if (handler.isLast(event)) return true;
                    if (event instanceof ThreadDeathEvent end && isUser(end.thread())) return false;
                }
            }
            return false;
        }

        static boolean isUser(ThreadReference thread) {
            return thread.name().equals("user");
        }

        void start(Json thread) throws Exception {
            var input = vm.process().outputWriter();
            for (Json earlier : thread.list("after")) input.append(earlier.word() + " ");
            input.append(thread.text("first") + "\n").flush();
        }

        void watchFor(String className) {
            ClassPrepareRequest request = requests.createClassPrepareRequest();
            request.addClassFilter(className);
            request.enable();
        }

        /** Whether the field is read before any write, or `<clinit>` replaces another value. */
        boolean misuses(Json finding) throws Exception {
            String name = finding.text("field");
            int dot = name.lastIndexOf('.');
            boolean wantsRead = finding.text("rule").equals("early-read");
            watchFor(name.substring(0, dot));
            start(finding.list("threads").get(0));
            boolean[] isWritten = {false};
            return run(PATIENCE_MILLIS, event -> {
                if (event instanceof ClassPrepareEvent prepared) {
                    Field field = prepared.referenceType().fieldByName(name.substring(dot + 1));
                    requests.createAccessWatchpointRequest(field).enable();
                    requests.createModificationWatchpointRequest(field).enable();
                } else if (event instanceof ModificationWatchpointEvent write) {
                    boolean replaces = isWritten[0] && write.location().method().isStaticInitializer()
                            && !Objects.equals(write.valueCurrent(), write.valueToBe());
                    isWritten[0] = true;
                    return replaces && !wantsRead;
                }
                return event instanceof AccessWatchpointEvent && wantsRead && !isWritten[0];
            });
        }

        boolean hangsAlone(Json thread) throws Exception {
            start(thread);
            return run(PATIENCE_MILLIS, event -> !users.isEmpty()) && resumeAndSeeHang();
        }

        /** Holds one thread on the last line of its path, until the other cannot go on. */
        boolean hangs(Json held, Json other) throws Exception {
            if (held.list("path").isEmpty()) return false;
            Json site = held.list("path").getLast();
            watchFor(site.text("class"));
            for (ReferenceType loaded : vm.classesByName(site.text("class"))) breakAt(loaded, site);
            start(held);
            boolean isHeld = run(PATIENCE_MILLIS, event -> {
                if (event instanceof ClassPrepareEvent prepared) breakAt(prepared.referenceType(), site);
                return event instanceof BreakpointEvent hit && isOn(hit.thread(), held.list("path"));
            });
            if (!isHeld) return false;
            requests.deleteAllBreakpoints();
            start(other);
            if (!run(PATIENCE_MILLIS, event -> users.size() == 2)) return false;
            vm.allThreads().stream().filter(t -> !t.equals(users.get(0))).forEach(t -> t.resume());
            return isStill() && resumeAndSeeHang();
        }

        void breakAt(ReferenceType type, Json site) throws AbsentInformationException {
            for (Location location : type.locationsOfLine(Integer.parseInt(site.text("line")))) {
                BreakpointRequest request = requests.createBreakpointRequest(location);
                request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                request.enable();
            }
        }

        static boolean isOn(ThreadReference thread, List<Json> path) throws Exception {
            List<String> frames = thread.frames().stream().map(StackFrame::location)
                    .map(at -> at.declaringType().name() + at.lineNumber()).toList();
            return path.stream().allMatch(site -> frames.contains(site.text("class") + site.text("line")));
        }

        boolean resumeAndSeeHang() throws Exception {
            vm.resume();
            return isStill() && isStill();
        }

        /** Waits until no user thread moves any more. False if one ends. */
        boolean isStill() throws Exception {
            boolean[] hasEnded = {false};
            for (List<Object> before = null, now; ; before = now) {
                run(STILL_MILLIS, event ->
                        hasEnded[0] = event instanceof ThreadDeathEvent end && isUser(end.thread()));
                if (hasEnded[0]) return false;
                now = new ArrayList<>();
                for (ThreadReference user : users) {
                    user.suspend();
                    now.add(user.frames().stream().map(StackFrame::location).toList());
                    user.resume();
                }
                if (now.equals(before)) return true;
            }
        }

        @Override
        public void close() {
            vm.process().destroyForcibly();
        }
    }

    /** As much of JSON as a report needs. Escapes stay as they are. */
    record Json(String word, List<Json> items) {
        static Json parse(String text) {
            Matcher tokens = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|[\\w.-]+|[\\[\\]{}]").matcher(text);
            Deque<Json> open = new ArrayDeque<>(List.of(new Json(null, new ArrayList<>())));
            while (tokens.find()) {
                Json next = new Json(tokens.group().equals("null") ? null : tokens.group(1) != null
                        ? tokens.group(1) : tokens.group(), new ArrayList<>());
                if ("]}".contains(tokens.group())) open.pop(); else open.peek().items.add(next);
                if ("[{".contains(tokens.group())) open.push(next);
            }
            return open.pop().items.get(0);
        }

        Json get(String key) {
            for (int i = 0; i < items.size(); i += 2) {
                if (key.equals(items.get(i).word)) return items.get(i + 1);
            }
            return new Json(null, List.of());
        }

        String text(String key) { return get(key).word; }

        List<Json> list(String key) { return get(key).items; }
    }
}
