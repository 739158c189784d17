#include "core/protocol/HostPath.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

HostPath HostPath::parse(const QString &text)
{
    // A name that begins with "-" would be an option to ssh, and ssh may pass a name on to a shell.
    static const QRegularExpression form(uR"(\A((?:\w[\w.@+-]*@)?(?:\w[\w.+-]*|\[[\w:.%]+\])):(.*)\z)"_s);
    const QRegularExpressionMatch match = form.match(text);
    return match.hasMatch() ? HostPath{match.captured(1), match.captured(2)} : HostPath{{}, text};
}

} // namespace systole
