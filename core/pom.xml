<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.syncdiff</groupId>
    <artifactId>syncdiff-parent</artifactId>
    <version>1.0.1</version>
  </parent>

  <artifactId>syncdiff-core</artifactId>
  <name>syncdiff-core</name>
  <description>Diff: configuration, pairing of tables, scheduling, narrowing and the row merge.</description>

  <properties>
    <!-- Two JVMs with servers of their own share the test classes. In this order the longest starts early. -->
    <forkCount>2</forkCount>
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-schema</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-splitter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-checkpoint</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-repair</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-report</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.hakky54</groupId>
      <artifactId>ayza-for-pem</artifactId>
    </dependency>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
