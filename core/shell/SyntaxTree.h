#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/shell/ShellWord.h"

#include <QJsonArray>
#include <QJsonValue>

namespace systole {

/// Holds the syntax tree that `shfmt --to-json` produces for a command line, and helps to read its nodes.
class SyntaxTree
{
public:
    /// Parses `line`. Blocks, and runs no program except `shfmt`. Returns std::nullopt if shfmt rejects the
    /// line or might parse it differently from bash.
    static std::optional<SyntaxTree> parse(const QString &line, const ProcessSpec &shfmt);
    static QStringList shfmtArguments();

    const QJsonArray &statements() const { return m_statements; }

    static QString typeOf(const QJsonValue &node) { return node[u"Type"].toString(); }
    // These offsets are in bytes.
    static int startOf(const QJsonValue &node) { return node[u"Pos"][u"Offset"].toInt(); }
    static int endOf(const QJsonValue &node) { return node[u"End"][u"Offset"].toInt(); }

    QString source(int start, int end) const { return QString::fromUtf8(m_source.mid(start, end - start)); }

    /// Returns the operator of `node`, possibly followed by more characters. The operator is read from the
    /// source, because the tree's operator numbers change between versions of shfmt.
    QByteArray operatorOf(const QJsonValue &node) const
    {
        return m_source.mid(node[u"OpPos"][u"Offset"].toInt(), 3);
    }

    ShellWord word(const QJsonValue &node) const;

    /// Returns the outermost statements anywhere below `node`, in source order.
    QList<QJsonValue> statementsIn(const QJsonValue &node) const;

private:
    std::optional<QString> patternOf(const QJsonValue &node, bool quoted, bool mayGuess) const;
    std::optional<QString> guessAt(const QJsonValue &part) const;
    std::optional<QString> hereDocumentIn(const QJsonValue &substitution) const;

    QByteArray m_source;
    QJsonArray m_statements;
};

} // namespace systole
