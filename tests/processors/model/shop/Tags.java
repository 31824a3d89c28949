package shop;

@java.lang.annotation.Inherited
public @interface Tags {
    Tag[] value();
}
