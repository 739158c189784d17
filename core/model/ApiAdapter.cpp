#include "core/model/ApiAdapter.h"

using namespace Qt::StringLiterals;

namespace systole {

QUrl Endpoint::url(const QString &path) const
{
    QString prefix = baseUrl.path();
    while (prefix.endsWith(u'/'))
        prefix.chop(1);
    QUrl result = baseUrl;
    result.setPath(prefix + (prefix.endsWith(u"/v1") ? u"/"_s : u"/v1/"_s) + path);
    return result;
}

} // namespace systole
