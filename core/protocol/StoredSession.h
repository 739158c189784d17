#pragma once

#include "core/conversation/ModelName.h"
#include <QDateTime>
#include <QStringList>
#include <optional>

namespace systole {

/// Which session the user wants.
struct SessionChoice {
    enum class Kind { New, AfterClear, Latest, Stored };

    Kind kind = Kind::New;
    QString folder; ///< A stored session may go without, and then opens in its own.
    QString id;
    std::optional<ModelName> model; ///< For a new one, in place of what the settings and the flags say.
};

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
