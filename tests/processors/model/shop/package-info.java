/** The package. */
@Tag("package")
package shop;
