<configuration>
  <!-- The tests provoke errors on purpose. A hub that runs as a process has its own log under target/hubs. -->
  <root level="OFF"/>
</configuration>
