#pragma once

#include <QByteArrayList>
#include <QString>

#include <functional>

namespace systole::testing {

/// A fuzz target: one of Systole's own parsers, with checks of the invariants that must hold for any input.
struct Parser {
    QString name;
    std::function<void(const QByteArray &)> feed; ///< Parses the input, and aborts if an invariant is broken.
    QByteArrayList seeds;

    static QList<Parser> all();
};

/// Aborts, and so reports the input, unless the invariant `what` holds.
void require(bool holds, const char *what);

} // namespace systole::testing
