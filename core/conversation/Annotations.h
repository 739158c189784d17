#pragma once

#include <QStringList>

namespace systole {

/// A line for the user on what a response's tool calls did.
struct BatchSummary {
    QStringList callIds;
    QString text;
    bool operator==(const BatchSummary &) const = default;
};

/// The user went back. If the conversation did, this record's parent is where it went.
struct Rewind {
    QString from; ///< The last record until then.
    int files = 0;
    bool conversation = false;
    bool appliesDraft = false; ///< It is no going back, but can be undone like one.

    bool operator==(const Rewind &) const = default;
};

} // namespace systole
