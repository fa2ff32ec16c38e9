<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.syncdiff</groupId>
    <artifactId>syncdiff-parent</artifactId>
    <version>1.0.1</version>
  </parent>

  <artifactId>syncdiff-spark</artifactId>
  <name>syncdiff-spark</name>
  <description>Runs a comparison on Apache Spark.</description>

  <properties>
    <!-- Built against the oldest Spark that it runs on. Set spark.tested to test the same bundle on another. -->
    <spark.version>4.0.5</spark.version>
    <spark.tested>${spark.version}</spark.tested>
    <bundle>${project.build.directory}/${project.build.finalName}-bundle.jar</bundle>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-core</artifactId>
    </dependency>
    <!-- For spark-submit: the command's comparison, without what its other commands need. -->
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-cli</artifactId>
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>io.syncdiff</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.prometheus</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Spark's own jars come first on every class path, so the bundle holds no class under another project's name. -->
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>bundle</shadedClassifierName>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <!-- Native code is bound to its classes' names. Spark has zstd. -->
                  <exclude>com.github.luben:zstd-jni</exclude>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>com.google.errorprone:*</exclude>
                  <exclude>com.google.j2objc:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>google/protobuf/**</exclude>
                    <exclude>jmh*</exclude>
                    <!-- The application's own JDBC sources keep their driver, and the JVM its providers. -->
                    <exclude>META-INF/services/java*</exclude>
                    <exclude>META-INF/services/jakarta*</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>ch.qos.logback.</pattern>
                  <shadedPattern>io.syncdiff.shaded.ch.qos.logback.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.</pattern>
                  <shadedPattern>io.syncdiff.shaded.com.fasterxml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.</pattern>
                  <shadedPattern>io.syncdiff.shaded.com.google.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.mysql.</pattern>
                  <shadedPattern>io.syncdiff.shaded.com.mysql.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.zaxxer.</pattern>
                  <shadedPattern>io.syncdiff.shaded.com.zaxxer.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.failsafe.</pattern>
                  <shadedPattern>io.syncdiff.shaded.dev.failsafe.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>gg.jte.</pattern>
                  <shadedPattern>io.syncdiff.shaded.gg.jte.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.sf.jsqlparser.</pattern>
                  <shadedPattern>io.syncdiff.shaded.net.sf.jsqlparser.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>nl.altindag.</pattern>
                  <shadedPattern>io.syncdiff.shaded.nl.altindag.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.bouncycastle.</pattern>
                  <shadedPattern>io.syncdiff.shaded.org.bouncycastle.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j.</pattern>
                  <shadedPattern>io.syncdiff.shaded.org.slf4j.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tomlj.</pattern>
                  <shadedPattern>io.syncdiff.shaded.org.tomlj.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli.</pattern>
                  <shadedPattern>io.syncdiff.shaded.picocli.</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.syncdiff.spark.Submit</mainClass>
                </transformer>
                <!-- Licences that share a name are joined, so that none is lost. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.md</resource>
                </transformer>
                <!-- The licences that the jars lack. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/antlr.txt</resource>
                  <file>${project.basedir}/../cli/src/dist/licenses/antlr.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/logback.txt</resource>
                  <file>${project.basedir}/../cli/src/dist/licenses/logback.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/protobuf.txt</resource>
                  <file>${project.basedir}/../cli/src/dist/licenses/protobuf.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/licenses/re2j.txt</resource>
                  <file>${project.basedir}/../cli/src/dist/licenses/re2j.txt</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The tests see the bundle, and Spark's jars in the versions that Spark names rather than in ours. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <classesDirectory>${bundle}</classesDirectory>
          <classpathDependencyScopeExclude>compile</classpathDependencyScopeExclude>
          <additionalClasspathDependencies>
            <dependency>
              <groupId>org.apache.spark</groupId>
              <artifactId>spark-sql_2.13</artifactId>
              <version>${spark.tested}</version>
            </dependency>
            <dependency>
              <groupId>com.mysql</groupId>
              <artifactId>mysql-connector-j</artifactId>
              <version>9.7.0</version>
              <exclusions>
                <exclusion>
                  <groupId>com.google.protobuf</groupId>
                  <artifactId>protobuf-java</artifactId>
                </exclusion>
              </exclusions>
            </dependency>
          </additionalClasspathDependencies>
          <useModulePath>false</useModulePath>
          <argLine>
            -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/sun.security.action=ALL-UNNAMED
          </argLine>
          <systemPropertyVariables>
            <syncdiff.bundle>${bundle}</syncdiff.bundle>
          </systemPropertyVariables>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
