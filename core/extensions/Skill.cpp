#include "core/extensions/Skill.h"

#include "core/base/Text.h"
#include "core/extensions/Document.h"
#include "core/extensions/MarkdownText.h"
#include "core/permissions/Rule.h"
#include "core/settings/Grants.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxDescriptionLength = 1500;

QList<Skill::Piece> piecesOf(const QString &body)
{
    static const QRegularExpression command(
        uR"((?|(?<![^\s(])!`([^`\n]++)`|^```![ \t]*+\n([\s\S]{0,4000}?)\n```[ \t]*$))"_s,
        QRegularExpression::MultilineOption);
    QList<Skill::Piece> pieces;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : command.globalMatch(body)) {
        pieces << Skill::Piece{body.first(match.capturedStart()).sliced(end)}
               << Skill::Piece{match.captured(1), true};
        end = match.capturedEnd();
    }
    return pieces << Skill::Piece{body.sliced(end)};
}

/// Splits `arguments` into words. Quotes keep a word together, and no other character is special.
QStringList wordsOf(const QString &arguments)
{
    static const QRegularExpression word(uR"re((?|"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+)))re"_s);
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(arguments))
        words.append(match.captured(1));
    return words;
}

} // namespace

Result<Skill> Skill::read(const QString &path, const QString &name)
{
    const auto document = Document::read(path);
    if (!document)
        return fail(document);
    const QString body = withoutComments(document->body);
    const QString description = document->text(u"description"_s);
    return Skill{.name = name,
                 .description = abridged(QStringList{description.isEmpty() ? titleOf(body) : description,
                                                     document->text(u"when_to_use"_s)}
                                             .join(u' ')
                                             .simplified(),
                                         maxDescriptionLength),
                 .argumentHint = document->text(u"argument-hint"_s),
                 .argumentNames = document->text(u"arguments"_s).split(u' ', Qt::SkipEmptyParts),
                 .allowedTools = splitRuleList(document->fields.value(u"allowed-tools"_s).join(u',')),
                 .isForModel = !document->flag(u"disable-model-invocation"_s, false),
                 .isForUser = document->flag(u"user-invocable"_s, true),
                 .body = body,
                 .path = path,
                 .unusedFields =
                     document->fieldsAmong({u"context"_s, u"agent"_s, u"model"_s, u"effort"_s, u"hooks"_s,
                                            u"paths"_s, u"disallowed-tools"_s, u"shell"_s})};
}

QList<Grant> Skill::grants() const
{
    QList<Grant> grants;
    for (const Piece &piece : piecesOf(body)) {
        if (piece.isCommand)
            grants.append(makeGrant(Grant::Kind::SkillCommand, piece.text, path, u'/' + name));
    }
    for (const QString &rule : allowedTools)
        grants.append(makeGrant(Grant::Kind::AllowRule, rule, path, u'/' + name));
    return grants;
}

QList<Skill::Piece> Skill::expand(const QString &arguments, const QString &projectRoot) const
{
    static const QRegularExpression placeholder(
        uR"((?<escape>(?<!\\)\\)?\$(?|ARGUMENTS\[(\d{1,3})\]|(\d{1,3})(?!\w|[.,]\d)|\{(\w+)\}|([A-Za-z_]\w*)))"_s);
    static const QRegularExpression plain = wholeMatch(uR"([\w ./:@=+,-]*)"_s);
    const QStringList words = wordsOf(arguments);
    QHash<QString, QString> given{{u"ARGUMENTS"_s, arguments}};
    for (qsizetype index = 0; index < words.size(); ++index)
        given.insert(QString::number(index), words[index]);
    for (qsizetype index = 0; index < argumentNames.size(); ++index)
        given.insert(argumentNames[index], words.value(index));
    const QHash<QString, QString> folders{
        {u"CLAUDE_SKILL_DIR"_s, folder.isEmpty() ? QFileInfo(path).path() : folder},
        {u"CLAUDE_PROJECT_DIR"_s, projectRoot}};

    QList<Piece> pieces = piecesOf(body);
    for (Piece &piece : pieces) {
        // A single pass ensures that text inside an argument is never treated as a placeholder.
        const QString text = std::exchange(piece.text, {});
        qsizetype end = 0;
        for (const QRegularExpressionMatch &match : placeholder.globalMatch(text)) {
            const QString key = match.captured(2);
            const bool isEscaped = match.hasCaptured(1);
            // A backslash keeps the dollar sign of an argument. Before anything else, it is ordinary text.
            const bool isArgument = given.contains(key) || key.front().isDigit();
            const QString written = match.captured().sliced(isEscaped ? 1 : 0);

            const QString value = isEscaped && isArgument
                ? written
                : match.captured(1) + given.value(key, folders.value(key, written));
            const bool isFilledIn = !isEscaped || !isArgument;
            piece.hasArgument |= isFilledIn && given.contains(key);
            piece.isTainted |= piece.isCommand && isFilledIn && (given.contains(key) || folders.contains(key))
                && !plain.match(value).hasMatch();
            piece.text += text.first(match.capturedStart()).sliced(end) + value;
            end = match.capturedEnd();
        }
        piece.text += text.sliced(end);
    }
    if (std::ranges::none_of(pieces, &Piece::hasArgument) && !arguments.isEmpty())
        pieces.append({u"\n\nARGUMENTS: "_s + arguments});
    return pieces;
}

} // namespace systole
