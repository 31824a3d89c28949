import mart.api.Service;

/** A module. */
@Deprecated
module mart.main {
    requires transitive java.sql;
    requires static java.compiler;
    exports mart.api;
    opens mart.impl to java.sql, java.compiler;
    uses Service;
    provides Service with mart.impl.Provider, mart.impl.Provider.Other;
}
