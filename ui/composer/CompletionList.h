#pragma once

#include "core/protocol/SlashCommand.h"

#include <QFuture>
#include <QListWidget>

namespace systole {

class PromptEdit;

/// A list that completes commands after "/" and files after "@". The keyboard focus stays in the text box.
class CompletionList : public QListWidget
{
    Q_OBJECT

public:
    /// The providers of completions. They are called again for each "@" or "/" that starts a word.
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
    /// Returns the text from the "/" or "@" up to the cursor. Empty if there is nothing to complete.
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
    bool m_isTyping = false; ///< False after text is pasted or recalled, which must not open the list.
};

} // namespace systole
