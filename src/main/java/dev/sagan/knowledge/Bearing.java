package dev.sagan.knowledge;

import dev.sagan.platform.Coded;
import java.util.Arrays;
import java.util.Optional;

/** Which way a piece of evidence points. It is kept as the type of the link from the evidence to the belief. */
public enum Bearing implements Coded {
    FOR(LinkType.SUPPORTS, "Evidence for"),
    AGAINST(LinkType.CONTRADICTS, "Evidence against"),
    NEITHER(LinkType.PRODUCES_EVIDENCE_FOR, "Evidence that settles nothing");

    private final LinkType linkType;
    private final String heading;

    Bearing(LinkType linkType, String heading) {
        this.linkType = linkType;
        this.heading = heading;
    }

    /** Empty for a link that is no evidence. */
    static Optional<Bearing> of(LinkType type) {
        return type == LinkType.THREAT
                ? Optional.of(AGAINST)
                : Arrays.stream(values())
                        .filter(bearing -> bearing.linkType == type)
                        .findFirst();
    }

    public LinkType linkType() {
        return linkType;
    }

    public String heading() {
        return heading;
    }
}
