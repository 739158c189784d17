#pragma once

#include <QDateTime>
#include <QStringList>

namespace systole {

struct StoredSession {
    QString id;
    QString root;
    QString title;
    QDateTime modified;
    bool hasDraft = false;
    QStringList formerRoots; ///< Where the project was before it was moved.
};

struct SessionMatch {
    StoredSession session;
    QString excerpt; ///< Around the first match; empty if only the title has one.
};

/// A title for a session that began with this prompt.
QString titleFrom(const QString &prompt);

} // namespace systole
