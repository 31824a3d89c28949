package sisu;

import javax.inject.Named;

@Named("whole")
public class Parts {
    @Named
    public static class Part {}

    @Named("field")
    Part part;
}
