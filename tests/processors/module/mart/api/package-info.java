@Deprecated
package mart.api;
