#pragma once

#include <QString>

namespace systole {

// Tell the model why its old_string does not pick one place in `text`, so that its next try does.

QString explainNoMatch(const QByteArray &text, const QByteArray &wanted);
QString explainSeveralMatches(const QByteArray &text, const QByteArray &wanted);

} // namespace systole
