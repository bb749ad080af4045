package dev.tieout.documents.internal.format;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFCommentAuthors;
import org.apache.poi.xslf.usermodel.XSLFComments;
import org.apache.poi.xslf.usermodel.XSLFRelation;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.xmlbeans.XmlObject;
import org.openxmlformats.schemas.presentationml.x2006.main.CTComment;
import org.openxmlformats.schemas.presentationml.x2006.main.CTCommentAuthor;
import org.openxmlformats.schemas.presentationml.x2006.main.CTCommentAuthorList;
import org.openxmlformats.schemas.presentationml.x2006.main.CmAuthorLstDocument;
import org.openxmlformats.schemas.presentationml.x2006.main.CmLstDocument;
import org.w3c.dom.Element;

/** Adds comments to slides, beside those that they have. POI reads these parts and does not write them. */
final class SlideComments {
    private static final int UNITS_PER_POINT = 8;
    private static final int POINTS_APART = 14;
    private static final int IN_A_ROW = 12;

    private final XMLSlideShow deck;
    private final CmAuthorLstDocument authors = CmAuthorLstDocument.Factory.newInstance();
    private final CTCommentAuthor author;
    private final Map<XSLFSlide, CmLstDocument> lists = new LinkedHashMap<>();

    SlideComments(XMLSlideShow deck) {
        this.deck = deck;
        CTCommentAuthorList list = authors.addNewCmAuthorLst();
        if (deck.getCommentAuthors() != null) {
            list.set(deck.getCommentAuthors().getCTCommentAuthorsList());
        }
        long id = list.getCmAuthorList().stream()
                .mapToLong(other -> other.getId() + 1)
                .max()
                .orElse(0);
        this.author = list.addNewCmAuthor();
        author.setId(id);
        author.setClrIdx(id);
        author.setName(Mark.AUTHOR);
        author.setInitials("T");
        author.setLastIdx(0);
    }

    void add(XSLFSlide slide, Rectangle2D shape, String words) {
        CmLstDocument list = lists.computeIfAbsent(slide, any -> {
            CmLstDocument fresh = CmLstDocument.Factory.newInstance();
            fresh.addNewCmLst();
            if (slide.getCommentsPart() != null) {
                fresh.getCmLst().set(slide.getCommentsPart().getCTCommentsList());
            }
            return fresh;
        });
        int earlier = list.getCmLst().sizeOfCmArray();
        author.setLastIdx(author.getLastIdx() + 1);
        CTComment comment = list.getCmLst().addNewCm();
        comment.setAuthorId(author.getId());
        // The schemas that POI ships lack the types of these attributes.
        ((Element) comment.getDomNode()).setAttribute("idx", String.valueOf(author.getLastIdx()));
        Element place = (Element) comment.addNewPos().getDomNode();
        place.setAttribute(
                "x", String.valueOf(((int) shape.getX() + earlier % IN_A_ROW * POINTS_APART) * UNITS_PER_POINT));
        place.setAttribute(
                "y", String.valueOf(((int) shape.getY() + earlier / IN_A_ROW * POINTS_APART) * UNITS_PER_POINT));
        comment.setText(words);
    }

    void save() throws IOException {
        XSLFCommentAuthors known = deck.getCommentAuthors();
        save(
                authors,
                known == null
                        ? part(deck.getPackagePart(), XSLFRelation.COMMENT_AUTHORS, "/ppt/commentAuthors.xml")
                        : known.getPackagePart());
        for (Map.Entry<XSLFSlide, CmLstDocument> list : lists.entrySet()) {
            XSLFSlide slide = list.getKey();
            String name = "/ppt/comments/tieout" + slide.getSlideNumber() + "-" + author.getId() + ".xml";
            XSLFComments own = slide.getCommentsPart();
            save(
                    list.getValue(),
                    own == null ? part(slide.getPackagePart(), XSLFRelation.COMMENTS, name) : own.getPackagePart());
        }
    }

    private static void save(XmlObject content, PackagePart part) throws IOException {
        part.clear();
        try (OutputStream out = part.getOutputStream()) {
            content.save(out);
        }
    }

    private PackagePart part(PackagePart owner, XSLFRelation relation, String name) throws IOException {
        try {
            PackagePart part =
                    deck.getPackage().createPart(PackagingURIHelper.createPartName(name), relation.getContentType());
            owner.addRelationship(part.getPartName(), TargetMode.INTERNAL, relation.getRelation());
            return part;
        } catch (InvalidFormatException e) {
            throw new IOException(e);
        }
    }
}
