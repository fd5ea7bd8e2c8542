# Why a picture is no board, or no button.
