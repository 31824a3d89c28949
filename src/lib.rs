//! A Java compiler that writes javac's class files and explains class initialization.
