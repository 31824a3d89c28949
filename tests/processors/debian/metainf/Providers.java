package metainf;

import org.kohsuke.MetaInfServices;

@MetaInfServices
public class Providers implements Runnable {
    public void run() {}

    @MetaInfServices({Runnable.class, Cloneable.class})
    public static class Named extends Providers implements Cloneable {}
}
