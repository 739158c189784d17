#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Tells thinking from text in an answer that begins with <think>, as it does on a server that has no parser
/// for the model. A tag may be split anywhere.
class ThinkTags
{
public:
    struct Piece {
        Delta::Kind kind = Delta::Kind::Text;
        QString text;
    };

    QList<Piece> feed(const QString &text);
    /// What was held back because it might have become a tag.
    Piece flush();

private:
    enum class Place { Start, Inside, After };

    Place m_place = Place::Start;
    QString m_held;
};

} // namespace systole
