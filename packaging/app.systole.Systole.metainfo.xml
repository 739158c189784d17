<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.systole.Systole</id>
  <name>Systole</name>
  <summary>Coding agent that shows you each change first</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Describe a task, and a language model of your choice reads, edits and runs commands in your project. You review
      each edit as a diff, hunk by hunk, before it reaches your files. Commands run in a sandbox, and any step can be
      rewound.
    </p>
  </description>
  <launchable type="desktop-id">systole.desktop</launchable>
  <provides>
    <binary>systole</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
