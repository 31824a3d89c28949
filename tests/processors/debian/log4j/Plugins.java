package log4j;

import org.apache.logging.log4j.core.config.plugins.Plugin;
import org.apache.logging.log4j.core.config.plugins.PluginAliases;

@Plugin(name = "Outer", category = "Core", elementType = "appender", printObject = true)
@PluginAliases({"First", "Second"})
public class Plugins {
    static final String NAME = "In" + "ner";

    @Plugin(name = NAME, category = "Lookup", deferChildren = true)
    public static class Inner {}
}
