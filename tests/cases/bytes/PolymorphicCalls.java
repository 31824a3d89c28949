import java.lang.invoke.*;

public class PolymorphicCalls {
    static VarHandle variable;
    static MethodHandle method;
    static <T> void all(Object o, long n, java.util.List<T> list, T t) throws Throwable {
        variable.compareAndSet(o, n, n);
        variable.compareAndSet(o, n, n);
        boolean b = variable.compareAndSet(o, n, n);
        if (variable.compareAndSet(o, n, n)) return;
        variable.weakCompareAndSet(o, list);
        b = variable.weakCompareAndSet(o, list);
        variable.weakCompareAndSet(o, list);
        variable.set(o, t);
        
        method.invoke(null, 1);
        o = method.invoke(null, 1);
        o = (Object) method.invoke(null, 1);
        n = (int) (method.invokeExact(list));
        list = (java.util.List<T>) method.invokeExact(list);
        
        Runnable r = variable::set;
    }
}
