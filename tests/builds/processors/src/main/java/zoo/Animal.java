package zoo;

import com.google.auto.value.AutoValue;

@AutoValue
abstract class Animal {
    abstract int legs();

    public static void main(String[] arguments) {
        System.out.println(new AutoValue_Animal(4));
    }
}
