package dev.tieout.documents.sheet;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.dhatim.fastexcel.Workbook;

/** A workbook that names its default style, which fastexcel leaves out. Readers such as openpyxl warn without it. */
public final class StyledWorkbook implements Closeable {
    private static final String AFTER = "</cellXfs>";
    private static final String NORMAL =
            "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>";

    private final OutputStream out;
    /** Java reads the kind of zip that fastexcel writes only from a file. */
    private final Path draft;

    private final OutputStream toDraft;
    private final Workbook workbook;

    /** Nothing reaches the stream until this is closed. */
    public StyledWorkbook(OutputStream out) throws IOException {
        this.out = out;
        this.draft = Files.createTempFile("tieout", ".xlsx");
        draft.toFile().deleteOnExit();
        this.toDraft = new BufferedOutputStream(Files.newOutputStream(draft));
        this.workbook = new Workbook(toDraft, "Tieout", null);
    }

    public Workbook workbook() {
        return workbook;
    }

    @Override
    public void close() throws IOException {
        try {
            try (toDraft) {
                workbook.finish();
            }
            try (FileSystem parts = FileSystems.newFileSystem(draft)) {
                Path styles = parts.getPath("xl/styles.xml");
                Files.writeString(styles, Files.readString(styles).replace(AFTER, AFTER + NORMAL));
            }
            Files.copy(draft, out);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
