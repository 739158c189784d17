#pragma once

#include "core/base/Result.h"
#include "core/protocol/FolderTrust.h"

#include <QStringList>

namespace systole {

/// Holds instructions that are loaded on demand, either by the model or by the user as a slash command.
struct Skill {
    /// A piece of the skill's text after the arguments have been substituted.
    struct Piece {
        QString text;
        bool isCommand = false; ///< True if `text` is a command whose output replaces the piece.
        bool hasArgument = false; ///< True if one of the caller's arguments was substituted into `text`.
        bool isTainted = false; ///< True if a shell could read a substituted value as more than plain words.
    };

    QString name;
    QString description;
    QString argumentHint;
    QStringList argumentNames;
    QStringList allowedTools; ///< The allow rules that the skill adds for one turn.
    bool isForModel = true; ///< True if the model may load the skill.
    bool isForUser = true; ///< True if the user may run the skill as a slash command.
    QString body;
    QString path; ///< The skill's file. Symlinks are resolved here and in `folder`.
    /// The folder with the skill's other files. Empty for a custom command, which is a single file.
    QString folder;
    bool isUsers = false; ///< True for the user's own skill, and false for a project's.

    QStringList unusedFields; ///< The front matter that other agents act on, and Systole does not.
    /// Reads the skill at `path`. `name` is the name derived from the file's location.
    static Result<Skill> read(const QString &path, const QString &name);

    /// Returns grants for the skill's commands and allowed tools. For a project's skill, they apply only
    /// after the user has trusted them.
    QList<Grant> grants() const;
    /// Returns the skill's text with its placeholders filled in, split into text and commands.
    QList<Piece> expand(const QString &arguments, const QString &projectRoot) const;

    bool operator==(const Skill &) const = default;
};

} // namespace systole
