#include "core/base/Resources.h"

#include <QResource>

using namespace Qt::StringLiterals;

namespace systole {

QByteArray resourceBytes(const QString &path)
{
    const QResource resource(u":/"_s + path);
    if (!resource.isValid())
        qFatal("resources/%s is not compiled in", qUtf8Printable(path));
    return resource.uncompressedData();
}

QString promptText(const QString &name)
{
    return QString::fromUtf8(resourceBytes(u"prompts/%1.md"_s.arg(name))).trimmed();
}

QString version()
{
    return QStringLiteral(SYSTOLE_VERSION);
}

} // namespace systole
