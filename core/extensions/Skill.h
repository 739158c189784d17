#pragma once

#include "core/base/Result.h"
#include "core/protocol/FolderTrust.h"

#include <QStringList>

namespace systole {

/// Instructions that are loaded on use: by the model, or by the user as a slash command.
struct Skill {
    /// A piece of its text once the arguments are in.
    struct Piece {
        QString text;
        bool isCommand = false; ///< Its output is meant to stand here.
        bool hasArgument = false;
        bool isTainted = false; ///< An argument in it could be more than a word to a shell.
    };

    QString name;
    QString description;
    QString argumentHint;
    QStringList argumentNames;
    QStringList allowedTools;
    bool isForModel = true;
    bool isForUser = true;
    QString body;
    QString path; ///< Symlinks are resolved in it and in `folder`.
    QString folder; ///< With its other files. Empty for a command, which is one file.
    bool isUsers = false;

    /// `name` is what its place says.
    static Result<Skill> read(const QString &path, const QString &name);

    /// Its commands and its allowed tools. A project's count only once the user has trusted these.
    QList<Grant> grants() const;
    QList<Piece> with(const QString &arguments, const QString &projectRoot) const;

    bool operator==(const Skill &) const = default;
};

} // namespace systole
