package io.syncdiff.schema.structure;

import io.syncdiff.model.Finding.Kind;
import io.syncdiff.mysql.structure.ObjectType;

/** The kinds of finding for each type of object. */
enum ObjectKinds {
    ROUTINES(Kind.MISSING_ROUTINE, Kind.ALTERED_ROUTINE, Kind.UNSEEN_ROUTINES),
    VIEWS(Kind.MISSING_VIEW, Kind.ALTERED_VIEW, Kind.UNSEEN_VIEWS),
    TRIGGERS(Kind.MISSING_TRIGGER, Kind.ALTERED_TRIGGER, Kind.UNSEEN_TRIGGERS),
    EVENTS(Kind.MISSING_EVENT, Kind.ALTERED_EVENT, Kind.UNSEEN_EVENTS);

    final Kind missing;
    final Kind altered;
    final Kind unseen;

    ObjectKinds(Kind missing, Kind altered, Kind unseen) {
        this.missing = missing;
        this.altered = altered;
        this.unseen = unseen;
    }

    static ObjectKinds of(ObjectType type) {
        return switch (type) {
            case FUNCTION, PROCEDURE -> ROUTINES;
            case VIEW -> VIEWS;
            case TRIGGER -> TRIGGERS;
            case EVENT -> EVENTS;
        };
    }
}
