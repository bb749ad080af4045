package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.SheetOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One file to load. With no table named, the table is named after the file. */
public record LoadRequest(
        Path file,
        SheetOptions sheet,
        LoadChoices choices,
        Path database,
        @Nullable String table,
        IfExists ifExists) {}
