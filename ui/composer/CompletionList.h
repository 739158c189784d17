#pragma once

#include "core/protocol/SlashCommand.h"

#include <QFuture>
#include <QListWidget>

namespace systole {

class PromptEdit;

/// Offers commands after a "/" and files after an "@", while the keyboard stays in the text box.
class CompletionList : public QListWidget
{
    Q_OBJECT

public:
    /// Each is asked anew for each "@" or "/".
    struct Sources {
        std::function<QFuture<QStringList>()> files;
        std::function<QFuture<QList<SlashCommand::Help>>()> customCommands;
    };

    CompletionList(PromptEdit &edit, Sources sources, QWidget *parent = nullptr);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Offer {
        QString name;
        QString detail;
        QString insertion;
        bool operator==(const Offer &) const = default;
    };

    bool handleKey(const QKeyEvent &event);
    /// From its "/" or "@" up to the cursor; empty if there is nothing to complete.
    QString typedWord() const;
    void refresh();
    void offerCommands(const QString &word);
    void offerFiles(const QString &word);
    void offer(const QList<Offer> &offers);
    void take(int row);

    PromptEdit &m_edit;
    Sources m_sources;
    std::optional<QFuture<QList<SlashCommand::Help>>> m_commands;
    std::optional<QFuture<QStringList>> m_files;
    QList<Offer> m_offers;
    QString m_soughtWord;
    QString m_offeredFor;
    bool m_isTyping = false; ///< Text that is pasted or recalled opens no list.
};

} // namespace systole
