<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength"><property name="max" value="400"/></module>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MissingJavadoc"/>
    <property name="files" value="src.test.java|java.dev.tieout.(?!((registry|transcripts|review).)?[A-Z]\w+\.java)"/>
  </module>
  <module name="TreeWalker">
    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod"><property name="tokens" value="METHOD_DEF, CTOR_DEF"/></module>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="OneTopLevelClass"/>
    <module name="ModifierOrder"/>
    <module name="ConstantName"/>
    <module name="MethodName"/>
    <module name="TypeName"/>
    <module name="MethodLength"><property name="max" value="70"/></module>
    <module name="NestedIfDepth"><property name="max" value="2"/></module>
    <module name="MatchXpath">
      <property name="query" value="//VARIABLE_DEF/TYPE/IDENT[@text='var']"/>
      <message key="matchxpath.match" value="Name the type."/>
    </module>
  </module>
</module>
