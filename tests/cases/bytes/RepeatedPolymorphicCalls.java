import java.lang.invoke.MethodHandle;
import java.util.List;

/** Calls that differ in type variables alone get an entry each in the constant pool. */
class RepeatedPolymorphicCalls {
    interface Action { Object run() throws Throwable; }

    Object sharedWithReference(MethodHandle handle) throws Throwable {
        Action action = handle::invoke;
        return handle.invoke();
    }

    <A, B> void call(MethodHandle handle, A a, B b, A[] many, List<A> list) throws Throwable {
        handle.invoke(a);
        handle.invoke(b);
        handle.invoke(a);
        handle.invoke((Object) a);
        handle.invoke(many);
        handle.invoke((Object[]) many);
        handle.invoke(list);
        handle.invoke((List<?>) list);
    }
}
