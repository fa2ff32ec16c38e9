<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.syncdiff</groupId>
    <artifactId>syncdiff-parent</artifactId>
    <version>1.0.1</version>
  </parent>

  <artifactId>syncdiff-splitter</artifactId>
  <name>syncdiff-splitter</name>
  <description>Cuts a table into chunks, lazily.</description>

  <dependencies>
    <dependency>
      <groupId>io.syncdiff</groupId>
      <artifactId>syncdiff-mysql</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourceFileIncludes>
            <include>**/Strategy.java</include>
            <include>**/package-info.java</include>
          </sourceFileIncludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
