<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <!-- It holds one platform's PostgreSQL. -->
  <id>${postgres.platform}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>sagan</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/sagan.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>README.md</source>
    </file>
    <file>
      <source>CONTRIBUTING.md</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>docs</directory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
