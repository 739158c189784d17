#include "core/conversation/MentionSyntax.h"

using namespace Qt::StringLiterals;

namespace systole {

const QRegularExpression &mentionPattern()
{
    static const QRegularExpression mention(uR"re((?<![^\s(])@(?|"([^"\n]+)"|(\S*[^\s.,;:!?)'"])))re"_s);
    return mention;
}

QString mentionOf(const QString &path)
{
    const QString bare = u'@' + path;
    return mentionPattern().match(bare).captured(1) == path ? bare : u"@\"%1\""_s.arg(path);
}

} // namespace systole
