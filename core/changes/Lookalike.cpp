#include "core/changes/Lookalike.h"

namespace systole {

QChar plainLookalike(QChar character)
{
    if (character.isSpace() || character.isMark() || character.category() == QChar::Other_Format)
        return {};
    if (character.unicode() < 0x80)
        return character;
    if (QStringView(u"‘’‚‛′ʼ").contains(character))
        return u'\'';
    if (QStringView(u"“”„‟″«»").contains(character))
        return u'"';
    if (character.category() == QChar::Punctuation_Dash || character == u'−')
        return u'-';
    const QString parts = character.decomposition();
    return parts.isEmpty() ? character : plainLookalike(parts.front());
}

QString plainLookalike(QStringView text)
{
    QString plain;
    plain.reserve(text.size());
    for (const QChar character : text) {
        if (const QChar lookalike = plainLookalike(character); !lookalike.isNull())
            plain += lookalike;
    }
    return plain;
}

} // namespace systole
