#pragma once

#include <QByteArrayList>
#include <QString>

#include <functional>

namespace systole::testing {

/// One of the parsers that Systole has written itself, with what must hold for any input.
struct Parser {
    QString name;
    std::function<void(const QByteArray &)> feed; ///< It is fatal if something does not hold.
    QByteArrayList seeds;

    static QList<Parser> all();
};

} // namespace systole::testing
