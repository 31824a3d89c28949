package shop;

import java.lang.annotation.*;

@Inherited
@Repeatable(Tags.class)
public @interface Tag {
    String value();
}
