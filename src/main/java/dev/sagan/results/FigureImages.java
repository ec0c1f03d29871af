package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.FIGURE_IMAGES;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.FigureImagesRecord;
import dev.sagan.plots.FigureRequest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Optional;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** The pictures that were uploaded, or that a job wrote and a write-up shows. */
@Service
public class FigureImages {
    public static final int MOST_BYTES = 5 << 20;

    private static final int LONGEST_NAME = 200;
    private static final String PNG_SIGNATURE = "89504e470d0a1a0a";
    private static final String JPEG_SIGNATURE = "ffd8ff";
    private static final QName SVG_ROOT = new QName("http://www.w3.org/2000/svg", "svg");

    private final DSLContext db;
    private final BlobStore blobs;

    FigureImages(DSLContext db, BlobStore blobs) {
        this.db = db;
        this.blobs = blobs;
    }

    /** The content decides the format, not the name. Storing the same picture twice changes nothing. */
    public FigureImage store(String name, InputStream content) throws IOException {
        byte[] bytes = content.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw FigureRequest.refusal(
                    "%s is larger than %s MB. Save it at a lower resolution.".formatted(name, MOST_BYTES >> 20));
        }
        FigureImage.Format format = formatOf(bytes)
                .orElseThrow(() ->
                        FigureRequest.refusal(name + " is not a PNG, JPEG or SVG image. Save it as one of those."));
        FigureImage image = new FigureImage(
                blobs.put(out -> out.write(bytes)).sha256(), Texts.cut(Texts.storable(name), LONGEST_NAME), format);
        db.insertInto(FIGURE_IMAGES)
                .set(new FigureImagesRecord()
                        .setSha256(image.sha256())
                        .setName(image.name())
                        .setFormat(format.code()))
                .onConflictDoNothing()
                .execute();
        return image;
    }

    /** By its hash, or by the start of it that a placeholder holds. */
    public Optional<FigureImage> find(String id) {
        return id.length() < FigureImage.ID_LENGTH
                ? Optional.empty()
                : db.selectFrom(FIGURE_IMAGES)
                        .where(FIGURE_IMAGES.SHA256.startsWith(id))
                        .orderBy(FIGURE_IMAGES.CREATED_AT)
                        .limit(1)
                        .fetchOptional(row -> new FigureImage(
                                row.getSha256(),
                                row.getName(),
                                Coded.parse(FigureImage.Format.class, row.getFormat())));
    }

    public byte[] content(FigureImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            blobs.copy(image.sha256(), bytes);
        } catch (IOException e) {
            throw Refusal.conflict(
                    "artifact_unverifiable", "The image " + image.name() + " cannot be read: " + e.getMessage() + ".");
        }
        return bytes.toByteArray();
    }

    private static Optional<FigureImage.Format> formatOf(byte[] bytes) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, PNG_SIGNATURE.length() / 2));
        if (start.equals(PNG_SIGNATURE)) {
            return Optional.of(FigureImage.Format.PNG);
        }
        return start.startsWith(JPEG_SIGNATURE)
                ? Optional.of(FigureImage.Format.JPEG)
                : Optional.of(FigureImage.Format.SVG).filter(svg -> isSvg(bytes));
    }

    private static boolean isSvg(byte[] bytes) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        // Plotting libraries name a DTD on the web, which must not be fetched.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    return xml.getName().equals(SVG_ROOT);
                }
            }
            return false;
        } catch (XMLStreamException e) {
            return false;
        }
    }
}
