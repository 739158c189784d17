#pragma once

#include "ui/chat/ChatPlace.h"

#include <QList>

namespace systole {

/// The sessions that a window has open, to be opened again at the next start.
struct OpenSessions {
    struct Entry {
        QString id;
        QString root;
        ChatPlace place;

        bool operator==(const Entry &) const = default;
    };

    QList<Entry> entries; ///< The session that was shown last comes first.

    // load() and save() block on the disk.
    static OpenSessions load(const QString &path);
    void save(const QString &path) const;

    bool operator==(const OpenSessions &) const = default;
};

} // namespace systole
