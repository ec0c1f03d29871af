package dev.sagan.search;

/**
 * One text of a record, from which a snippet can be cut.
 *
 * @param label such as "Plan"
 * @param anchor its id on the record's page, or empty
 */
public record Passage(Weight weight, String label, String anchor, String text) {
    public enum Weight {
        /** What the record is about. Records are alike by this and their titles. */
        SUMMARY,
        DETAIL,
        /** What others have said of it. Sagan's own agents do not search this. */
        REMARK
    }
}
