<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.engram</groupId>
    <artifactId>engram</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>engram-training</artifactId>
  <description>Learners, generators and scorers. They write model files, and serving never imports them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.engram</groupId>
      <artifactId>engram-ingest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
    </dependency>
  </dependencies>
</project>
