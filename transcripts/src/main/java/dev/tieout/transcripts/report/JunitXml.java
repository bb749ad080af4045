package dev.tieout.transcripts.report;

import dev.tieout.text.Prose;
import dev.tieout.transcripts.Replay;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A replay as the test report that CI servers read: a test case for each question. */
public final class JunitXml {
    public static final String START = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite ";

    private JunitXml() {}

    public static String of(Replay replay, String transcript) {
        StringWriter text = new StringWriter();
        String suite = ReplayWords.oneLine(transcript, Integer.MAX_VALUE);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", count(replay, item -> true));
            xml.writeAttribute(
                    "failures", count(replay, item -> !item.differences().isEmpty()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", count(replay, Replay.Item::skipped));
            // Ids may repeat, and a CI server would merge cases of one name.
            Map<String, Integer> seen = new HashMap<>();
            for (Replay.Item item : replay.items()) {
                String name = ReplayWords.name(item);
                int occurrence = seen.merge(name, 1, Integer::sum);
                writeCase(xml, suite, occurrence == 1 ? name : name + " (" + occurrence + ")", item);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void writeCase(XMLStreamWriter xml, String suite, String name, Replay.Item item)
            throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", name);
        if (item.skipped()) {
            xml.writeEmptyElement("skipped");
            xml.writeAttribute("message", ReplayWords.NOTHING_TO_REPLAY);
        } else if (!item.differences().isEmpty()) {
            String lines = ReplayWords.differences(item);
            xml.writeStartElement("failure");
            xml.writeAttribute("type", Prose.word(item.differences().get(0).cause()));
            xml.writeAttribute("message", lines.lines().findFirst().orElseThrow());
            xml.writeCharacters(lines);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(Replay replay, Predicate<Replay.Item> which) {
        return Long.toString(replay.items().stream().filter(which).count());
    }
}
