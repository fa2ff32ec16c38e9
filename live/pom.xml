<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.syncdiff</groupId>
    <artifactId>syncdiff-parent</artifactId>
    <version>1.0.1</version>
  </parent>

  <artifactId>syncdiff-live</artifactId>
  <name>syncdiff-live</name>
  <description>The change stream, and verification while writes and replication go on.</description>

  <properties>
    <!-- Two JVMs with servers of their own share the test classes. In this order the longest starts early. -->
    <forkCount>2</forkCount>
    <surefire.runOrder>reversealphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.debezium</groupId>
      <artifactId>mysql-binlog-connector-java</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
