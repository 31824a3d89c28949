<project default="test">
  <path id="all">
    <pathelement path="classes"/>
    <fileset dir="/usr/share/java" includes="commons-lang3.jar junit4.jar hamcrest.jar"/>
  </path>
  <target name="compile">
    <mkdir dir="classes"/>
    <javac srcdir="src/main/java:src/test/java" destdir="classes" classpathref="all" release="17"
           includeantruntime="false" fork="true" executable="${compiler}"/>
  </target>
  <target name="test" depends="compile">
    <java classname="org.junit.runner.JUnitCore" classpathref="all" fork="true" failonerror="true">
      <arg value="shop.GreetingTest"/>
    </java>
  </target>
</project>
