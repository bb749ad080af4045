package dev.tieout.runner.pack;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Names a workbook's default style, which fastexcel leaves out. Readers such as openpyxl warn without it. */
final class NormalStyle {
    private static final String AFTER = "</cellXfs>";
    private static final String NORMAL =
            "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>";

    private NormalStyle() {}

    static byte[] addedTo(byte[] workbook) throws IOException {
        // Java reads the kind of zip that fastexcel writes only from a file.
        Path copy = Files.createTempFile("tieout", ".xlsx");
        try {
            Files.write(copy, workbook);
            try (FileSystem parts = FileSystems.newFileSystem(copy)) {
                Path styles = parts.getPath("xl/styles.xml");
                Files.writeString(styles, Files.readString(styles).replace(AFTER, AFTER + NORMAL));
            }
            return Files.readAllBytes(copy);
        } finally {
            Files.delete(copy);
        }
    }
}
