package dev.tieout.runner.sheet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small xlsx files from their XML, so that a test can hold what only some programs save. */
public final class Workbooks {
    public static final int DATE = 1;
    public static final int DATE_AND_TIME = 2;
    public static final int FIVE_DIGITS = 3;
    public static final int MONEY = 4;
    public static final int TIME = 5;

    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/>
            <numFmt numFmtId="165" formatCode="[Red]#,##0.00\\ &quot;USD&quot;"/></numFmts>
            <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="164"/>
            <xf numFmtId="165"/><xf numFmtId="20"/></cellXfs></styleSheet>""";

    private final Map<String, String> sheets = new LinkedHashMap<>();
    private boolean from1904;

    public Workbooks sheet(String name, String... rows) {
        sheets.put(name, String.join("", rows));
        return this;
    }

    public Workbooks from1904() {
        from1904 = true;
        return this;
    }

    public static String row(int number, String... cells) {
        return "<row r='" + number + "'>" + String.join("", cells) + "</row>";
    }

    public static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    public static String number(String value, int style) {
        return "<c s='" + style + "'><v>" + value + "</v></c>";
    }

    public Path save(Path file) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder names = new StringBuilder();
        StringBuilder links = new StringBuilder();
        sheets.forEach((name, rows) -> {
            String id = "s" + parts.size();
            parts.put("xl/" + id + ".xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
            names.append("<sheet name='" + name + "' r:id='" + id + "'/>");
            links.append("<Relationship Id='" + id + "' Target='" + id + ".xml'/>");
        });
        parts.put(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/styles.xml' ContentType='" + TYPE + "styles+xml'/></Types>");
        parts.put("xl/styles.xml", STYLES);
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
                        + "<workbookPr date1904='" + from1904 + "'/><sheets>" + names + "</sheets></workbook>");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }
}
