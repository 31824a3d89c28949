import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.Writer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.*;

/**
 * Tries to show findings of `clinit check` on a JVM, with the classes unchanged. A debugger watches
 * the field, or holds one thread until the other has entered the cycle.
 *
 * <p>Arguments: how many findings to draw, a seed, and then for each program its class path and its
 * report in JSON. It prints a line for each finding. With -Dproved=true it draws only proved ones.
 */
public class ShowFindings {
    private static final long PATIENCE_MILLIS = 10_000;
    private static final long STILL_MILLIS = 700;

    /**
     * Runs in the watched JVM. Each line of its input names classes for a new thread to use, and
     * perhaps a method of the last to call, with the lock that tells where its receiver lies.
     */
    private static final String DRIVER = """
        import java.lang.invoke.MethodType;
        import java.lang.reflect.*;

        public class Driver {
            public static void main(String[] args) throws Exception {
                // The debugger sets breakpoints in it.
                Class.forName("java.lang.reflect.Field");
                var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
                for (String line; (line = in.readLine()) != null; ) {
                    String[] parts = line.split("\\t");
                    new Thread("user") {
                        public void run() {
                            try {
                                Class<?> last = null;
                                for (String name : parts[0].split(" ")) last = Class.forName(name);
                                if (parts.length > 1) call(last, parts[1], parts[2]);
                            } catch (Throwable failure) {
                                // The debugger has seen what led to it.
                            }
                        }
                    }.start();
                }
            }

            static void call(Class<?> owner, String signature, String lock) throws Exception {
                int start = signature.indexOf('(');
                Class<?>[] types = MethodType.fromMethodDescriptorString(
                        signature.substring(start), owner.getClassLoader()).parameterArray();
                Method method = owner.getDeclaredMethod(signature.substring(0, start), types);
                method.setAccessible(true);
                Object[] arguments = new Object[types.length];
                for (int i = 0; i < types.length; i++) arguments[i] = some(types[i]);
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                method.invoke(isStatic ? null : receiver(owner, lock), arguments);
            }

            static Object receiver(Class<?> owner, String lock) throws Exception {
                for (int dot = 0; (dot = lock.indexOf('.', dot + 1)) > 0; ) {
                    try {
                        Field field = Class.forName(lock.substring(0, dot))
                                .getDeclaredField(lock.substring(dot + 1).split("\\\\.")[0]);
                        field.setAccessible(true);
                        for (Method getter : field.getDeclaringClass().getDeclaredMethods()) {
                            if (field.get(null) == null && getter.getReturnType() == field.getType()
                                    && getter.getParameterCount() == 0
                                    && Modifier.isStatic(getter.getModifiers())) {
                                getter.setAccessible(true);
                                getter.invoke(null);
                            }
                        }
                        if (owner.isInstance(field.get(null))) return field.get(null);
                    } catch (ClassNotFoundException | NoSuchFieldException notThisPrefix) {
                        continue;
                    }
                }
                return some(owner);
            }

            static Object some(Class<?> type) throws Exception {
                if (type.isPrimitive()) return Array.get(Array.newInstance(type, 1), 0);
                if (type.isArray()) return Array.newInstance(type.componentType(), 0);
                if (type.isInstance("")) return "some";
                if (type == Class.class) return Driver.class;
                if (type == ClassLoader.class) return Driver.class.getClassLoader();
                if (Modifier.isAbstract(type.getModifiers())) return null;
                Field unsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                unsafe.setAccessible(true);
                return ((sun.misc.Unsafe) unsafe.get(null)).allocateInstance(type);
            }
        }""";

    record Drawn(String classPath, Json finding) {}

    public static void main(String[] args) throws Exception {
        Path driver = Files.createTempDirectory(Path.of(""), "driver").resolve("Driver.java");
        Files.writeString(driver, DRIVER);
        javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-XDignore.symbol.file", driver.toString());
        List<Drawn> findings = new ArrayList<>();
        for (int i = 2; i < args.length; i += 2) {
            String classPath = args[i] + java.io.File.pathSeparator + driver.getParent();
            for (Json finding : Json.parse(Files.readString(Path.of(args[i + 1]))).list("findings")) {
                if (finding.text("proved").equals("true") || !Boolean.getBoolean("proved")) {
                    findings.add(new Drawn(classPath, finding));
                }
            }
        }
        Collections.shuffle(findings, new Random(Long.parseLong(args[1])));
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            for (Drawn drawn : findings.stream().limit(Long.parseLong(args[0])).toList()) {
                pool.execute(() -> System.out.println(verdict(drawn) + drawn.finding.text("message")));
            }
        }
    }

    static String verdict(Drawn drawn) {
        try {
            return isShown(drawn.classPath, drawn.finding) ? "shown: " : "not shown: ";
        } catch (Exception failure) {
            return "not shown, for " + failure + ": ";
        }
    }

    static boolean isShown(String classPath, Json finding) throws Exception {
        List<Json> threads = finding.list("threads");
        for (int held = 0; held < threads.size(); held++) {
            try (Watched jvm = new Watched(classPath)) {
                if (finding.text("field") != null) return jvm.misuses(finding);
                if (finding.text("exception") != null) return jvm.fails(finding);
                if (finding.list("classes").size() + finding.list("locks").size() == 1) {
                    return jvm.hangsAlone(threads.get(0));
                }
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
            // A full pipe would look like a hang.
            for (var output : List.of(vm.process().inputReader(), vm.process().errorReader())) {
                Thread.startVirtualThread(new FutureTask<>(() -> output.transferTo(Writer.nullWriter())));
            }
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
            input.append(thread.text("first"));
            if (thread.text("calls") != null) {
                List<Json> locks = thread.list("holds_locks");
                String lock = locks.isEmpty() ? thread.text("needs_lock") : locks.get(0).word();
                input.append("\t" + thread.text("calls") + "\t" + lock);
            }
            input.append("\n").flush();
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
                    watchReflectiveReads();
                } else if (event instanceof BreakpointEvent hit) {
                    return wantsRead && !isWritten[0] && name.equals(reflectedField(hit.thread()));
                } else if (event instanceof ModificationWatchpointEvent write) {
                    boolean replaces = isWritten[0] && write.location().method().isStaticInitializer()
                            && !Objects.equals(write.valueCurrent(), write.valueToBe());
                    isWritten[0] = true;
                    return replaces && !wantsRead;
                }
                return event instanceof AccessWatchpointEvent && wantsRead && !isWritten[0];
            });
        }

        /** A watchpoint does not see them. */
        void watchReflectiveReads() {
            for (Method method : vm.classesByName("java.lang.reflect.Field").get(0).methods()) {
                if (method.name().startsWith("get") && method.signature().startsWith("(Ljava/lang/Object;)")) {
                    requests.createBreakpointRequest(method.location()).enable();
                }
            }
        }

        static String reflectedField(ThreadReference thread) throws Exception {
            ObjectReference field = thread.frame(0).thisObject();
            ReferenceType type = field.referenceType();
            var owner = (ClassObjectReference) field.getValue(type.fieldByName("clazz"));
            var name = (StringReference) field.getValue(type.fieldByName("name"));
            return owner.reflectedType().name() + "." + name.value();
        }

        /** Whether the class's initializer throws the exception, and fails. */
        boolean fails(Json finding) throws Exception {
            String name = finding.list("classes").get(0).word();
            requests.createExceptionRequest(null, true, true).enable();
            start(finding.list("threads").get(0));
            return run(PATIENCE_MILLIS, event -> {
                if (!(event instanceof ExceptionEvent thrown)
                        || !thrown.exception().referenceType().name().equals(finding.text("exception"))) {
                    return false;
                }
                for (StackFrame frame : thrown.thread().frames()) {
                    Method method = frame.location().method();
                    if (method.isStaticInitializer()) return method.declaringType().name().equals(name);
                }
                return false;
            }) && endsUninitialized(name);
        }

        boolean endsUninitialized(String name) throws Exception {
            vm.resume();
            run(PATIENCE_MILLIS, event -> false);
            return !vm.classesByName(name).get(0).isInitialized();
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
            List<Location> places = site.text("line") == null
                    ? type.methodsByName(site.text("method")).stream().map(Method::location).toList()
                    : type.locationsOfLine(Integer.parseInt(site.text("line")));
            for (Location location : places) {
                BreakpointRequest request = requests.createBreakpointRequest(location);
                request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                request.enable();
            }
        }

        static boolean isOn(ThreadReference thread, List<Json> path) throws Exception {
            List<String> frames = thread.frames().stream().map(StackFrame::location)
                    .map(at -> at.declaringType().name() + at.lineNumber()).toList();
            return path.stream().filter(site -> site.text("line") != null)
                    .allMatch(site -> frames.contains(site.text("class") + site.text("line")));
        }

        boolean resumeAndSeeHang() throws Exception {
            vm.resume();
            // The held thread was suspended again when the other started, and would look like a hang.
            for (ThreadReference user : users) while (user.suspendCount() > 0) user.resume();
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
