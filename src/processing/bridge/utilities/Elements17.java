package bridge.utilities;

import bridge.model.Model;

/** The utilities for JDK 17 to 22. */
public final class Elements17 extends ElementUtilities {
    public Elements17(Model model) {
        super(model);
    }
}
