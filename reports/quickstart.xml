<?xml version="1.0"?>
<testsuites name="laglab" tests="5" failures="0" errors="0">
  <testsuite name="quickstart" tests="5" failures="0" errors="0">
    <testcase classname="quickstart" name="prediction.error.p99 &lt;= 1cm" />
    <testcase classname="quickstart" name="inputs.missed &lt;= 1%" />
    <testcase classname="quickstart" name="snapshots.gap.p99 &lt;= 200ms" />
    <testcase classname="quickstart" name="bandwidth.down.wire &lt;= 4kB/s" />
    <testcase classname="quickstart" name="no divergences" />
  </testsuite>
</testsuites>
