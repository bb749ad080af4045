package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Layout;
import dev.tieout.text.Prose;
import org.jspecify.annotations.Nullable;

/** A result's layout to JSON and back. */
final class LayoutJson {
    private LayoutJson() {}

    static ObjectNode write(Layout layout, int mostLines) {
        ObjectNode node = Json.object();
        ArrayNode columns = node.putArray("columns");
        for (Layout.Column column : layout.columns()) {
            putUnit(
                    columns.addObject().put("heading", column.heading()).put("role", Prose.word(column.role())),
                    column.unit());
        }
        ArrayNode lines = node.putArray("lines");
        layout.lines().stream()
                .limit(mostLines)
                .forEach(line ->
                        putUnit(lines.addObject().put("level", line.level()).put("total", line.total()), line.unit()));
        return node;
    }

    private static void putUnit(ObjectNode node, Layout.@Nullable Unit unit) {
        if (unit != null) {
            node.putObject("unit").put("name", unit.name()).put("decimals", unit.decimals());
        }
    }

    static Layout read(Fields fields, int columns, int rows) {
        Layout layout = new Layout(
                fields.at("columns")
                        .list(column -> new Layout.Column(
                                column.at("heading").text(),
                                column.at("role").oneOf(Layout.Role.class),
                                column.at("unit").orNull(LayoutJson::unit))),
                fields.at("lines")
                        .list(line -> new Layout.Line(
                                line.at("level").count(), line.at("total").flag(), unit(line.at("unit")))));
        if (layout.columns().size() != columns
                || layout.lines().size() != rows
                || layout.indexOf(Layout.Role.FIGURE) < 0) {
            throw fields.wrong("a layout of its rows");
        }
        return layout;
    }

    private static Layout.Unit unit(Fields unit) {
        return new Layout.Unit(
                unit.at("name").orNull(Fields::text), unit.at("decimals").orNull(Fields::count));
    }
}
